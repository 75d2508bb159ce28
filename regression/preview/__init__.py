"""The site in a browser while it is written: watching its sources, and serving it on this machine."""
