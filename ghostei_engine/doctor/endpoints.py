"""Send each model one short request, as a run would."""

import io

import anyio
from PIL import Image as Picture

from ghostei_engine.arms import arms_of
from ghostei_engine.config import RunConfig
from ghostei_engine.doctor.findings import Finding, Found, Status
from ghostei_engine.errors import GhosteiError, RunPaused, UsageError
from ghostei_engine.models import Image, Message, ModelSettings, open_models

_TIMEOUT_S = 90.0


async def check_models(config: RunConfig, found: Found) -> None:
    try:
        models = {own.model_dump_json(): own for arm in arms_of(config) for own in arm.models.values()}
    except UsageError as error:
        found(Finding(Status.FAILED, "agents", str(error)))
        return
    if not models:
        found(Finding(Status.SKIPPED, "model", "none is named", "pass --model PROVIDER/NAME to check one"))
    for settings in models.values():
        # One at a time: a run would hide a dead replica by using the others.
        replicas = settings.base_urls if len(settings.base_urls) > 1 else [settings.base_url]
        for base_url in replicas:
            found(await _ask(settings.model_copy(update={"base_url": base_url, "max_retries": 0})))


async def _ask(settings: ModelSettings) -> Finding:
    subject = " at ".join((f"model {settings.model}", *settings.base_urls))
    images = [Image(_blank_png())] if settings.vision else []
    try:
        with anyio.fail_after(_TIMEOUT_S):
            async with open_models() as pool:
                reply = await pool.model(settings).generate([Message.user("Answer with the word ready.", *images)])
    except TimeoutError:
        return Finding(Status.FAILED, subject, f"no answer within {_TIMEOUT_S:g} s", "it is overloaded or throttled")
    except (UsageError, RunPaused) as error:
        return Finding(Status.FAILED, subject, str(error))
    except GhosteiError as error:
        remedy = "check that the server is up and --base-url is right; set `vision = false` if it takes no images"
        return Finding(Status.FAILED, subject, str(error), remedy)
    if not reply.text.strip():
        return Finding(Status.WARNING, subject, f"its answer is empty ({reply.finish})", "raise its `max_tokens`")
    asked = "text and an image" if settings.vision else "text"
    return Finding(Status.OK, subject, f"{reply.model or 'it'} answered {asked} in {reply.latency_s:.1f} s")


def _blank_png() -> bytes:
    file = io.BytesIO()
    # Some servers refuse an image that is smaller than their patches.
    Picture.new("RGB", (128, 128), "white").save(file, "PNG")
    return file.getvalue()
