"""An analysis's results as HTML: the whole generated article, or the parts that a post embeds."""

from regression.render.article.article import Article

__all__ = ["Article"]
