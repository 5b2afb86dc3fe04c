"""Routes about a word's senses, and the reasons for a path."""

from wordpath._query.explanation import explain
from wordpath._query.senses import senses
from wordpath_service._routes.declaring import QueryRouter

router = QueryRouter(tags=["words"])

router.get_query("/senses?word=mouse", senses, queue="senses")
router.get_query("/explain?a=cat&b=dog&avoid=pet", explain, queue="senses")
