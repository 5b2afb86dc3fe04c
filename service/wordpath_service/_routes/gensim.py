"""Routes under the names of gensim's queries."""

from wordpath import Graph
from wordpath_service._routes.declaring import QueryRouter
from wordpath_service._routes.parameters import A_AND_B, NOT_ANNOTATED

router = QueryRouter(tags=["as in gensim"])

router.get_query(
    "/most_similar?positive=king&positive=woman&negative=man&among=queen&among=duke",
    Graph.most_similar,
    types={"word": None},
    queue="sets",
    conflict=NOT_ANNOTATED,
)
router.get_query(
    "/most_similar_to_given?word=cat&words=piano&words=dog", Graph.most_similar_to_given
)
router.get_query("/doesnt_match?words=cat&words=dog&words=piano", Graph.doesnt_match, queue="sets")
router.get_query("/rank?a=cat&b=dog", Graph.rank)
router.get_query(
    "/n_similarity?a=sushi&a=shop&b=japanese&b=restaurant",
    Graph.n_similarity,
    names=A_AND_B,
    queue="sets",
)
