"""`kitgen calibrate`."""

from kitgen.cli import options as opt
from kitgen.cli.terminal import summarise


def calibrate(
    out: opt.OutFile = None,
    paper: opt.PaperName = None,
    backs: opt.Backs = None,
    offset: opt.Offset = None,
) -> None:
    """Make a sheet that measures your printer's double-sided offset.

    Example: kitgen calibrate --backs long-edge
    """
    from kitgen.kit.job.options import OutputOptions
    from kitgen.kit.standalone.document import make_calibration

    printing = opt.given(backs=backs, offset=offset)
    summarise(make_calibration(out, OutputOptions(paper=paper, printing=printing)))
