"""How strongly the topic changes before each sentence."""

from spacy.tokens import Doc

from .markup import element, escape

WIDTH, HEIGHT, MARGIN = 1000, 90, 12
# The curve fills its height, unless that would magnify noise.
LEAST_HIGH = 0.1


def draw_curve(doc: Doc) -> str:
    if not (gaps := doc._.topic_gaps):
        return ""
    topics = {segment.start: n for n, segment in enumerate(doc._.segments or [], start=1)}
    low, high = min(0, *(gap.score for gap in gaps)), max(LEAST_HIGH, *(gap.score for gap in gaps))
    floor = HEIGHT - MARGIN
    points, cuts = [f"{MARGIN},{floor}"], []
    for number, gap in enumerate(gaps, start=1):
        x = round(MARGIN + (WIDTH - 2 * MARGIN) * number / (len(gaps) + 1), 1)
        y = round(floor - (floor - MARGIN) * (gap.score - low) / (high - low), 1)
        points.append(f"{x},{y}")
        if topic := topics.get(gap.sentence.start):
            title = element("title", escape(f"Topic {topic}: {gap.score:.2f}"))
            cuts.append(
                element("a", title, element("circle", cx=x, cy=y, r=5), href=f"#topic-{topic}")
            )
    line = element("polygon", points=" ".join([*points, f"{WIDTH - MARGIN},{floor}"]))
    scale = element("text", f"{high:.2f}", x=0, y=MARGIN)
    return element("svg", scale, line, *cuts, viewBox=f"0 0 {WIDTH} {HEIGHT}", class_="curve")
