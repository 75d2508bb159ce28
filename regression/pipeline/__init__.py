"""From a project to a site on disk, making only what is stale."""
