<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for folder in folders %}
<url><loc>{{ site.url }}{{ folder | urlencode }}</loc></url>
{% endfor %}
</urlset>
