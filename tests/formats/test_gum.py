def test_the_text_has_paragraphs_and_whole_contractions(gold):
    assert gold.text == (
        "Harbour news\n\nMira left because she was ill. Her boat didn't sail again.\n\n"
        "Repairs\n\nIf it rains, then Omar and Ida wait inside. They own the boat."
    )
    assert [segment[0].text for segment in gold._.segments] == ["Harbour", "Repairs"]


def test_relations_count_words_and_not_multiword_rows(gold):
    implicit, _, entity, condition = gold._.relations
    assert (implicit.implicit_connective, implicit.connective) == ("then", None)
    assert (condition.arg1.text, condition.arg2.text) == ("Omar and Ida wait inside.", "it rains,")
    assert (entity.type, entity.sense) == ("EntRel", None)


def test_a_coordination_is_headed_by_its_conjunction(gold):
    heads = {mention.span.text: mention.head.text for mention in gold._.entity_mentions}
    assert (heads["Omar and Ida"], heads["Omar"], heads["Her boat"]) == ("and", "Omar", "boat")


def test_centers_are_ranked(gold):
    center = gold._.centers[2]
    assert [span.text for span in center.forward] == ["Her", "Her boat"]
    assert (center.backward.text, center.transition) == ("Her", "establishment")
