"""Lumen's gate as a before-tool and an after-tool callback, the shape that Google's ADK uses. Standard library only.

Usage: LUMEN_URL=http://127.0.0.1:8080 LUMEN_TOKEN=... python3 agent_callbacks.py PROJECT
It exits 3 while the search waits for the researcher; run it again once they have approved.
"""
import json
import os
import sys
import urllib.request


def lumen(path, **body):
    headers = {"Authorization": "Bearer " + os.environ["LUMEN_TOKEN"], "Content-Type": "application/json"}
    request = urllib.request.Request(os.environ["LUMEN_URL"] + path, json.dumps(body).encode(), headers)
    with urllib.request.urlopen(request) as response:
        return json.load(response)


def before_tool(name, args, state):
    """Returns None to let the tool run, or a reply that the agent gets in its place."""
    plan = lumen("/plan-search", project=state["project"], database=name, query=args["query"])
    state["grounding"] = plan["box"]
    if plan["approval"] is None:
        return {"status": "waiting for the researcher", "proposal": plan["proposal"]["hash"]}
    args["limit"] = 20 if plan["approval"]["mode"] == "short" else None
    return None


def after_tool(name, args, state, reply):
    recap = lumen("/search-recap", project=state["project"], database=name, query=args["query"], **reply)
    state["grounding"] = recap["box"]
    return {"receipt": recap["receipt"], "remedies": recap["remedies"]}


def my_search(query, limit):
    records = [{"id": "1", "title": f"A paper on {query} (fictional)", "year": 2024}]
    return {"records": records[:limit], "total": len(records)}


if __name__ == "__main__":
    state, args = {"project": sys.argv[1]}, {"query": "explainable AI"}
    blocked = before_tool("my_search", args, state)
    print(json.dumps(blocked or after_tool("my_search", args, state, my_search(**args))))
    sys.exit(3 if blocked else 0)
