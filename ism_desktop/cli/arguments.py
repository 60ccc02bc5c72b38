"""The commands and their flags."""

import argparse
import os
from functools import partial
from pathlib import Path

from ism_desktop.cli.discretion import DiscreetParser
from ism_desktop.core.errors import Refusal
from ism_desktop.core.imaging.preprocessing import MAX_DETAIL
from ism_desktop.core.link_kinds import LINK_KINDS
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.part_result import Correction, Purpose
from ism_desktop.core.records import Box, Verdict
from ism_desktop.core.source_choice import TriggerMode
from ism_desktop.core.times import parse_time


def build_parser() -> argparse.ArgumentParser:
    parser = DiscreetParser(prog="ism-desktop", description="Visual inspection. With no command, the window.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("demo", help="open the window on the simulated line, taught and running")

    def add_command(name: str, summary: str, versioned: bool = True) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("recipe", type=Path, metavar="RECIPE", help="the recipe's folder")
        if versioned:
            command.add_argument("--version", type=int, metavar="N", help="use this version instead of the latest")
        return command

    _add_teaching_flags(add_command("teach", "teach a recipe, or a new version of one", versioned=False))

    inspect = add_command("inspect", "judge pictures")
    inspect.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="pictures, or folders of them")
    inspect.add_argument("--csv", type=Path, metavar="OUT", help="write the table here instead of printing it")
    inspect.add_argument("--heatmaps", type=Path, metavar="DIR", help="save each picture with its heat map here")

    bench = add_command("bench", "measure how fast this PC inspects and learns a click")
    bench.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="pictures, or folders of them")
    bench.add_argument("--json", type=Path, metavar="OUT", help="also write the figures here")

    evaluate = add_command("evaluate", "an acceptance test on parts whose truth is known")
    evaluate.add_argument("--good", type=Path, required=True, metavar="DIR", help="pictures of good parts")
    evaluate.add_argument("--bad", type=Path, required=True, metavar="DIR", help="pictures of defective parts")
    evaluate.add_argument("--report", type=Path, metavar="OUT.html", help="write a report to print and sign")

    _add_running_flags(add_command("run", "inspect parts as they come, without the window"))
    _add_history_flags(commands.add_parser("history", help="export the parts that were inspected"))

    settings = commands.add_parser("settings", help="list or change the station's settings")
    settings.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="a value of - is asked for unseen")

    commands.add_parser("doctor", help="check this PC, and say what to do about each fault")
    shortcut = commands.add_parser("shortcut", help="put the window into the menu of programs")
    shortcut.add_argument("--remove", action="store_true", help="take it out again")
    add_command("service", "print a systemd unit or a Windows task that runs this recipe from boot", versioned=False)

    accuracy = commands.add_parser("accuracy", help="teach and test on data sets in the MVTec layout")
    accuracy.add_argument("sets", type=Path, nargs="+", metavar="SET", help="a folder with train/good and test")
    accuracy.add_argument("--defects", type=int, choices=range(21), default=5, metavar="N", help="to teach (default 5)")
    accuracy.add_argument("--draws", type=int, choices=range(1, 21), default=3, metavar="N", help="of them (default 3)")
    accuracy.add_argument("--json", type=Path, metavar="OUT", help="also write the figures here")

    _add_paper_flags(commands.add_parser("paper", help="repeat the experiments of the ISM paper"))
    return parser


def _add_paper_flags(paper: argparse.ArgumentParser) -> None:
    paper.add_argument("--data", required=True, metavar="FILE.npz", help="or mnist or cifar10, which are downloaded")
    paper.add_argument("--methods", metavar="LIST", help="some of sm,ism,ism_layers,ssad,finetune (default: all)")
    paper.add_argument("--repeats", type=_positive, default=10, metavar="N", help="draws of anomalies (default 10)")
    paper.add_argument("--train-per-class", type=_positive, metavar="N", help="use only the first N of each class")
    paper.add_argument("--finetune-px", type=_positive, metavar="N", help="the input size for finetune (default 128)")
    paper.add_argument("--json", type=Path, metavar="OUT", help="also write the figures here")


def _add_running_flags(run: argparse.ArgumentParser) -> None:
    sources = (
        "a folder, a video, a USB camera (0, usb:NAME, or either with :1920x1080), a stream address, basler:SERIAL, "
        "genicam:FILE.cti or simulated; ISM_DESKTOP_SOURCE gives it without showing a password to other users"
    )
    run.add_argument("--source", default=os.environ.get("ISM_DESKTOP_SOURCE") or None, metavar="SOURCE", help=sources)
    run.add_argument("--trigger", type=_trigger, choices=TriggerMode, help="what makes a picture a part")
    delay = "from a key or PLC trigger to its picture; it must cover a network camera's own delay"
    run.add_argument("--trigger-delay-ms", type=int, metavar="MS", help=delay)
    for kind in (kind for kind in LINK_KINDS if kind.serves_plc):
        run.add_argument(f"--{kind.name}", metavar="HOST:PORT", help=f"serve {kind.title} here")
    run.add_argument("--csv", type=Path, metavar="OUT", help="add each part to this table instead of printing it")
    run.add_argument("--max-parts", type=_positive, metavar="N", help="stop after so many")
    run.add_argument("--lot", metavar="TEXT", help="book the parts under this lot")
    run.add_argument("--scanner", action="store_true", help="take each line of standard input as the new lot")


def _add_history_flags(history: argparse.ArgumentParser) -> None:
    history.add_argument("--csv", type=Path, metavar="OUT", help="write the table here instead of printing it")
    history.add_argument("--pictures", type=Path, metavar="DIR", help="also copy the parts' pictures here")
    history.add_argument("--audit", action="store_true", help="the log of changes and alarms instead of the parts")
    only = history.add_argument_group("filters")
    only.add_argument("--since", type=_time, metavar="TIME", help="such as 2027-01-31 or '2027-01-31 14:00'")
    only.add_argument("--until", type=partial(_time, end=True), metavar="TIME", help="a whole day is included")
    only.add_argument("--verdict", type=lambda text: Verdict(text.upper()), choices=Verdict)
    only.add_argument("--recipe", type=lambda text: Path(text).name, metavar="NAME")
    only.add_argument("--shift", type=str.upper, metavar="LETTER")
    only.add_argument("--lot", metavar="TEXT")
    only.add_argument("--part", type=_positive, dest="number", metavar="NUMBER")
    only.add_argument("--correction", type=Correction, choices=[Correction.GOOD, Correction.DEFECT])
    only.add_argument("--purpose", type=Purpose, choices=Purpose)


def _add_teaching_flags(teach: argparse.ArgumentParser) -> None:
    teach.add_argument("--good", type=Path, metavar="DIR", help="pictures of good parts")
    teach.add_argument("--bad", type=Path, metavar="DIR", help="pictures of defective parts")
    teach.add_argument("--clicks", type=Path, metavar="FILE.csv", help="where the defects are: columns image,x,y")
    teach.add_argument("--unsorted", type=Path, metavar="DIR", help="pictures that nobody has labelled, mostly good")
    teach.add_argument("--empty", type=Path, metavar="DIR", help="pictures of the empty belt, for the trigger")
    teach.add_argument("--zone", type=_box, metavar="X,Y,W,H", help="where the automatic trigger watches")
    teach.add_argument("--add", action="store_true", help="keep the latest version's pictures and add these")
    teach.add_argument("--who", default="", metavar="NAME", help="who answers for it (default: this account)")
    teach.add_argument("--why", default="", metavar="TEXT", help="the reason, kept with the version and in the log")
    teach.epilog = "Where the engineer's PIN is needed, it is asked for, or taken from ISM_DESKTOP_PIN."
    later = teach.add_argument_group("settings, which later versions keep")
    for flag, meaning in (("--region", "inspect only here"), ("--ignore", "never inspect here")):
        explained = f"{meaning}; may be repeated; 'none' clears"
        later.add_argument(flag, type=_box, action="append", metavar="X,Y,W,H", help=explained)
    later.add_argument("--align", action=argparse.BooleanOptionalAction, help="find a part that lies anywhere")
    details = range(1, MAX_DETAIL + 1)
    later.add_argument("--detail", type=int, choices=details, metavar="N", help=f"resolution, 1 to {MAX_DETAIL}")
    limit = later.add_mutually_exclusive_group()
    limit.add_argument("--false-rejects", type=_rate, dest="rule", metavar="PERCENT", help="to accept, such as 0.5%%")
    limit.add_argument("--limit", type=_limit, dest="rule", metavar="SCORE", help="the reject limit, or 'auto'")


def _trigger(text: str) -> TriggerMode:
    spelled = {"every-frame": "every", "button": "key", "automatic": "auto"}.get(text.lower(), text.lower())
    try:
        return TriggerMode(spelled)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is none of: {', '.join(TriggerMode)}") from None


def _positive(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def _time(text: str, end: bool = False) -> float:
    try:
        return parse_time(text, end)
    except Refusal as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _box(text: str) -> Box | None:
    try:
        return None if text.lower() == "none" else Box(*map(int, text.split(",")))
    except (TypeError, ValueError):
        raise argparse.ArgumentTypeError(f"'{text}' is not an area: give x,y,width,height in whole pixels") from None


def _rate(text: str) -> LimitRule:
    try:
        number = float(text.removesuffix("%").replace(",", "."))
        if number < 1 and not text.endswith("%"):
            raise argparse.ArgumentTypeError(f"'{text}' could mean {number:g}% or {100 * number:g}%: add the % sign")
        return LimitRule(false_rejects=number / 100)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage between 0 and 100, such as 0.5%") from None


def _limit(text: str) -> LimitRule:
    try:
        return LimitRule() if text.lower() == "auto" else LimitRule(by_hand=float(text.replace(",", ".")))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
