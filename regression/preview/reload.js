// Reloads the page when the preview is newer than it. The browser keeps the scroll position.
{
  const { version, events } = document.currentScript.dataset;
  let source;
  // A browser opens few connections to one server, so a hidden tab gives up its own.
  const listen = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onmessage = ({ data }) => {
      if (data === version) return;
      source.close();
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
