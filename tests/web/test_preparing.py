import asyncio
from functools import partial

from kbuild.web.backend import Backend
from kbuild.web.pool import Pool
from kbuild.web.questions import answer
from kbuild.web.sparql import Operation
from kbuild.web.stores import Preparation


def test_the_index_waits_for_a_query_and_then_delays_no_pick(sample_export, monkeypatch):
    async def visit():
        indexing, may_finish, run = asyncio.Event(), asyncio.Event(), Pool.run

        async def held_up(pool, job, *prepared):
            if getattr(job, "__self__", None) == Preparation():
                indexing.set()
                await may_finish.wait()
            return await run(pool, job, *prepared)

        def ask(name, **arguments):
            return backend.answer(repr(arguments), partial(answer, name, arguments), reads_sentences=False)

        monkeypatch.setattr(Pool, "run", held_up)
        backend = Backend([str(sample_export)], 100, exports=[sample_export])
        await backend.start()
        try:
            await asyncio.gather(ask("clusters", word=["slip"]), ask("words", start="ch"))
            assert not indexing.is_set()
            query = asyncio.create_task(backend.query(Operation("ASK { ?a ?b ?c }", [], [], "").run))
            concepts = asyncio.gather(*(ask("concept", word=word) for word in ("ship", "ships", "hull")))
            await indexing.wait()
            assert b"frugal" in (await ask("pick", word=["cheap"])).body
            assert not query.done()
            may_finish.set()
            assert b"true" in (await query).body
            assert b"captain" in (await concepts)[0].body
        finally:
            await backend.stop()

    asyncio.run(visit())
