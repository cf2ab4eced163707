import pytest

from spacy_discourse import summarize


@pytest.mark.parametrize("unit", ["sentence", "edu"])
@pytest.mark.parametrize("budget", [1, 8, 15, 30])
def test_the_budget_holds_after_edits(nlp, story, unit, budget):
    summary = summarize(nlp(story), max_words=budget, unit=unit)
    assert len(summary.text.split()) <= budget
    assert bool(summary.text) == (budget > 1)
    assert summary.spans == sorted(summary.spans, key=lambda span: span.start)


def test_with_room_for_everything_nothing_changes(nlp, story):
    assert summarize(nlp(story), ratio=1).text.split() == story.split()


def test_a_repeated_sentence_is_said_once(nlp):
    assert summarize(nlp("Check the valve. " * 50), max_words=30).text == "Check the valve."


def test_a_pronoun_whose_antecedent_is_left_out_is_replaced(nlp):
    doc = nlp("Ada Quill bought a very old boat in the harbour last spring. She loves sailing.")
    summary = summarize(doc, max_words=5, scores=[0, 1])
    assert summary.text == "Ada Quill loves sailing."
    assert [span.text for span in summary.spans] == ["She loves sailing."]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("However, prices fell sharply.", "Prices fell sharply."),
        ("Otherwise, prices fall sharply.", "Wages stayed low."),
        ("If so, prices fall sharply.", "Wages stayed low."),
    ],
)
def test_a_connective_is_dropped_only_if_the_meaning_stays(nlp, second, expected):
    doc = nlp(
        f"The farmers must sell all of the wheat before the winter. {second} Wages stayed low."
    )
    assert summarize(doc, max_words=5, scores=[0, 2, 1]).text == expected


def test_a_sentence_is_not_taken_out_of_a_quotation(nlp):
    doc = nlp('The old mayor told the crowd: "Taxes must rise. Roads are bad." Rain fell.')
    assert summarize(doc, max_words=4, scores=lambda s: "Roads" in s.text).text == "Rain fell."


def test_a_quotation_that_is_cut_short_is_closed(nlp):
    text = 'The mayor said: "Taxes must rise. All the roads are bad." Rain fell.'
    assert summarize(nlp(text), max_words=8, scores=[2, 0, 1]).text.endswith('rise." Rain fell.')
    assert summarize(nlp(text), ratio=1).text == text


def test_when_no_sentence_fits_clauses_go_and_the_cut_is_marked(nlp):
    doc = nlp("Mira sold the boat because the harbour fees had doubled last year.")
    assert summarize(doc, max_words=6).text == "Mira sold the boat…"


@pytest.mark.parametrize(
    "text",
    [
        "If approved by the board of the company, we close.",
        "We close on Monday unless the board of the company objects.",
        "The critics of the new plan claimed that prices rose.",
        "Mira did not leave because the harbour fees had doubled.",
    ],
)
def test_conditions_attributions_and_negations_stay_with_their_claim(nlp, text):
    assert summarize(nlp(text), max_words=5, unit="edu").text == ""
    assert summarize(nlp(text), max_words=20, unit="edu").text == text


def test_markup_and_code_are_left_out(nlp, manual):
    text = summarize(nlp(manual), ratio=1).text
    assert "Ida Brandt built the pump." in text
    assert "#" not in text and "restarts" not in text


@pytest.mark.parametrize(
    "options", [{"max_words": 0}, {"ratio": 2}, {"max_words": 5, "ratio": 0.5}, {"scores": [1, 2]}]
)
def test_bad_options_are_refused(nlp, options):
    with pytest.raises(ValueError, match=r"max_words|score"):
        summarize(nlp("Rain fell."), **options)


def test_a_heading_does_not_stand_without_its_text(nlp):
    doc = nlp("Rain fell.\n\n# Ferries\n\nThe only ferry of the island was sold last spring.")
    assert summarize(doc, max_words=4).text == "Rain fell."


def test_a_heading_and_a_sentence_that_leans_on_it_are_taken_together(nlp):
    text = "The town has one mill.\n\nPrices\n\nOtherwise nothing changed."
    assert summarize(nlp(text)).text.split() == text.split()
