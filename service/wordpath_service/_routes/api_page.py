"""The page that shows the API. It needs nothing from another host."""

from fastapi import APIRouter
from fastapi.responses import FileResponse

from wordpath_service._routes.explorer import STATIC_FOLDER

_ONLY_OUR_OWN = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"

router = APIRouter(include_in_schema=False)


@router.get("/docs")
async def page() -> FileResponse:
    headers = {"Content-Security-Policy": _ONLY_OUR_OWN}
    return FileResponse(STATIC_FOLDER / "docs/index.html", headers=headers)
