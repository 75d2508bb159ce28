<?xml version="1.0" encoding="utf-8"?>
{# Atom rather than RSS, because it can say that a title is text and not HTML. #}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ site.url }}</id>
<title type="text">{{ site.title }}</title>
{% if site.description %}
<subtitle type="text">{{ site.description }}</subtitle>
{% endif %}
<link href="{{ site.url }}"/>
<link href="{{ site.url }}feed.xml" rel="self"/>
{# Atom demands dates. The time of the build would make each build differ, so the undated get the oldest in use. #}
{% set dates = entries | map(attribute="date") | select | list or ["1970-01-01"] %}
<updated>{{ dates | max }}T00:00:00Z</updated>
<author><name>{{ site.author or site.title }}</name></author>
{% for entry in entries %}
<entry>
<id>{{ site.url }}{{ entry.folder | urlencode }}</id>
<title type="text">{{ entry.title }}</title>
<link href="{{ site.url }}{{ entry.folder | urlencode }}"/>
<updated>{{ entry.date or dates | min }}T00:00:00Z</updated>
{% if entry.date %}
<published>{{ entry.date }}T00:00:00Z</published>
{% endif %}
<summary type="text">{{ entry.description }}</summary>
{% if entry.author %}
<author><name>{{ entry.author }}</name></author>
{% endif %}
{% for tag in entry.tags %}
<category term="{{ tag }}"/>
{% endfor %}
</entry>
{% endfor %}
</feed>
