"""An analysis to the document of its report."""

from regression.errors import located
from regression.project.specs import AnalysisSpec
from regression.render import markup
from regression.render.articles import Articles, shows_points
from regression.render.documents import CARD, THUMBNAIL, Document, Listing, Outline
from regression.render.environment import template_mistakes
from regression.render.numbering import number_figures


def report_document(spec: AnalysisSpec, articles: Articles) -> Document:
    with template_mistakes(articles.theme), located(spec.place()):
        article = articles.article(spec.id)
        report, title, description = article.report(), str(article.title), str(article.description)
    body = number_figures(str(report.html))
    files = report.files | (articles.pictures(spec.id) if shows_points(body) else {})
    listing = Listing(
        kind="report",
        folder=spec.folder,
        title=title,
        description=description,
        date=spec.date,
        author=None,
        tags=spec.tags,
        minutes=markup.reading_minutes(body),
        draft=spec.draft,
        has_thumbnail=THUMBNAIL in files,
        has_card=CARD in files,
        has_slides=False,
    )
    # Past its first section a report's words are mostly those of every other, and would match any search.
    words = markup.distinct_words(f"{spec.id} {body.partition('</section>')[0]}")
    return Document(
        outline=Outline(listing, words, files=tuple(files), links=()),
        lede=spec.description or "",
        body=markup.with_anchors(body),
        contents=[heading for heading in markup.headings(body) if heading.level == 2],
        slides=[],
        once="".join(report.once.values()),
        files=files,
    )
