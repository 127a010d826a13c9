"""The official Python client, on both transports, with a handshake and without."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, StdioServerParameters


@pytest.fixture(params=["stdio", "http"])
def target(request, command):
    if request.param == "http":
        return request.getfixturevalue("server").url + "/mcp"
    return StdioServerParameters(command=command[0], args=[*command[1:], "mcp", "--allow-write"])


@pytest.mark.parametrize(("mode", "revision"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_an_agent_can_use_every_tool(command, target, mode, revision):
    expected = json.loads(subprocess.check_output([*command, "search", "glaze", "-k", "2", "--json"]))

    async def talk():
        async with Client(target, mode=mode) as client:
            used = set()

            async def call(name, **arguments):
                used.add(name)
                result = await client.call_tool(name, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            assert client.protocol_version == revision
            assert await call("search", query="glaze", k=2) == expected
            hit = expected["results"][0]
            assert hit["text"][:40] in (await call("show", id=hit["document"], around=hit["id"]))["markdown"]
            assert (await call("context", query="glaze"))["passages"]
            await call("remember", text="Ivo Brandt lives in Ghent.")
            assert (await call("facts", entity="Ivo Brandt"))["facts"][0]["object"]["name"] == "Ghent"
            assert (await call("facets", field="file_type"))["facets"][0]["values"][0]["value"] == "md"
            assert (await call("status"))["documents"] > 1
            assert (await client.call_tool("show", {"id": "doc_none"})).is_error
            assert {tool.name for tool in (await client.list_tools()).tools} == used

    asyncio.run(talk())
