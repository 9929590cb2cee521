"""Writes the OpenCL calls of commands.txt in C.

Usage: write_wrappers.py commands.txt OUTPUT
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HEAD = '#include "command_buffers.h"\n#include "commands.h"\n#include "hooks.h"\n'
HEAD += "#include <CL/cl_ext.h>\n"
WAITS = ["cl_uint count", "const cl_event *awaited", "cl_event *event"]
POINTS = ["cl_uint count", "const cl_uint *awaited", "cl_uint *point", "void *handle"]


@dataclass
class Call:
    name: str
    function: str
    type: str
    parameters: list[str]
    arguments: list[str]
    is_always_ours: bool

    @property
    def is_core(self) -> bool:
        return not self.name.endswith(("KHR", "POCL", "INTEL"))


def names(parameters: list[str]) -> list[str]:
    return [re.split("[ *]", each)[-1] for each in parameters]


def read_calls(text: str) -> Iterator[Call]:
    text = re.sub(r"(?m)^#.*\n", "", text)
    for head, rest in re.findall(r"(?m)^(\S.*)\n((?: .*\n)*)", text):
        function, kind, *calls = head.split()
        listed, _, order = " ".join(rest.split()).partition(" -> ")
        parameters = listed.split(", ") if listed else []
        used = [name for name in names(parameters) if not name.startswith(("blocks", "unused_"))]
        for name in calls:
            yield Call(
                name.rstrip("*"),
                function,
                kind if kind.startswith("0x") else f"CL_COMMAND_{kind}",
                parameters,
                order.split(", ") if order else used,
                name.endswith("*"),
            )


def make(call: Call, site: str) -> str:
    return f"with_type({call.function}({', '.join([site, *call.arguments])}), {call.type})"


def enqueuer(call: Call) -> str:
    parameters = ["cl_command_queue queue", *call.parameters, *WAITS]
    pocls = f"pocl.api.{call.name}" if call.is_core else f'POCLS(on_{call.name}, "{call.name}")'
    is_ours = "is_our_device(site_of(queue).device)" if call.is_always_ours else "false"
    blocks = "blocks" if "blocks" in names(parameters) else "false"
    return f"""static cl_int on_{call.name}({", ".join(parameters)}) {{
  if (!is_a(QUEUE, queue) && !{is_ours})
    return {pocls}({", ".join(names(parameters))});
  if (refuses_late_child())
    return CL_OUT_OF_RESOURCES;
  return submit(queue, {make(call, "site_of(queue)")}, {blocks}, count, awaited, event);
}}
"""


def recorder(call: Call) -> str:
    own = [each for each in call.parameters if each != "cl_bool blocks"] + POINTS
    has_properties = call.name.endswith("KHR")
    declared = "WITH_PROPERTIES(const void *properties) " if has_properties else ""
    passed = "WITH_PROPERTIES(properties) " if has_properties else ""
    return f"""static cl_int on_{call.name}(struct command_buffer *list, cl_command_queue queue,
    {declared}{", ".join(own)}) {{
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(on_{call.name}, "{call.name}")(list, queue, {passed}{", ".join(names(own))});
  cl_int status = handle ? CL_INVALID_VALUE : check_recording(list, &queue, count, awaited);
  return status ? status : record(list, queue, {make(call, "site_of(queue)")}, point, NULL);
}}
"""


def hook(call: Call) -> str:
    if not call.is_core:
        return f"  EXTENSION_HOOK({call.name}, on_{call.name}),\n"
    tables = "BOTH_TABLES" if call.is_always_ours else "OUR_TABLE"
    return f"  HOOK({call.name}, on_{call.name}, {tables}),\n"


def main() -> None:
    calls = list(read_calls(Path(sys.argv[1]).read_text(encoding="utf-8")))
    functions = [(enqueuer if "Enqueue" in call.name else recorder)(call) for call in calls]
    table = f"const struct hook command_hooks[] = {{\n{''.join(map(hook, calls))}  {{0}}}};\n"
    Path(sys.argv[2]).write_text("\n".join([HEAD, *functions, table]), encoding="utf-8")


if __name__ == "__main__":
    main()
