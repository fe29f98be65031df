"""Plays the keeper of a log, who knows what its columns mean and what happened, and answers truthfully."""

from podrank.reading.finding.interview.question import Question, as_lines

MOST_STEPS = 10


def attempt(read, settings):
    """The log, or the question that stops it."""
    try:
        return read(*settings)
    except Question as question:
        return question


def reply(question, knows, leads_to_the_games):
    """The settings that answer it. `knows` has answers by topic, with columns by their letters.

    A question that shows games in words is answered by looking at them. Any other is left as it is ticked.
    """
    known, options = knows.get(question.topic), question.options
    if isinstance(known, dict):
        known = known.get(question.mark.casefold())
    if question.pick == "text":
        return as_lines(question.likeliest if known is None else question.reply(filter(None, [known])))
    if question.pick == "many":
        wanted = (known or "").casefold().split()
        picked = [option.value for option in options if (option.column or option.value).casefold() in wanted]
        assert len(picked) == len(wanted), f"{question.text} does not offer {known}"
        return as_lines(question.likeliest if known is None else question.reply(picked))
    meant = [o for o in options if known is not None and (known or "none") in (o.value, o.column)]
    right = (option for option in options if leads_to_the_games(option.lines))
    if question.topic in ("confirm", "column"):
        return next(right, options[-1]).lines
    return next(iter(meant or right), next((option for option in options if option.ticked), options[0])).lines


def interviewed(read, is_right, knows=None, settings=(), will_hold=lambda settings: True):
    """Answers until the log is right. Returns it, with the settings that it took and the questions that were asked.

    A reading may give the first few games by luck. `will_hold` stands for the keeper's seeing that in its answers.
    """
    settings, asked = list(settings), []

    def leads_to_the_games(lines):
        found = attempt(read, tried := [*settings, *lines])
        if isinstance(found, Question) and found.topic == "confirm" and found.summary.read:
            found = attempt(read, tried := [*tried, *found.options[0].lines])
        return not isinstance(found, Question) and is_right(found) and will_hold(tried)

    while True:
        found = attempt(read, settings)
        if not isinstance(found, Question) and is_right(found):
            return found, settings, asked
        question = found if isinstance(found, Question) else getattr(found, "log", found).offer
        assert question, f"rated wrongly, with nothing to ask: {settings}"
        assert question.options and len(asked) < MOST_STEPS, [each.what for each in asked]
        asked.append(question)
        settings += reply(question, knows or {}, leads_to_the_games)
