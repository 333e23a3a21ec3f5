import sys
from importlib import import_module

SECTIONS = ("commands", "models", "metrics", "growth", "jvm")  # the JVM last: its threads stay

for name in sys.argv[1:] or SECTIONS:
    section = import_module(f"benchmarks.{name}")
    print(f"\n{section.__doc__}\n")
    for cells in (section.HEADER, ["---"] * len(section.HEADER)):
        print("|", " | ".join(cells), "|")
    for cells in section.rows():
        print("|", " | ".join(cells), "|", flush=True)
