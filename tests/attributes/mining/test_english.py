import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The color of the car is red.", {("car", "color")}),
        ("The wheels of these cars were worn.", {("car", "wheel")}),
        ("We counted the teeth of the mice.", {("mouse", "tooth")}),
        ("It is the final price of a new, red car.", {("car", "price")}),
        ("She felt the weight of the very old anchor.", {("anchor", "weight")}),
        ("He stood at the end of the car park.", {("car park", "end")}),
        ("The end of the war marks a change.", {("war", "end")}),
        ("The hull of the ship leaks.", {("ship", "hull")}),
        ("We clean it because the speed of the pump falls as it fouls.", {("pump", "speed")}),
        ("As the wall of the ventricle contracts, pressure rises.", {("ventricle", "wall")}),
        ("The peak of the action potential is brief.", {("action potential", "peak")}),
        ("The hull of the ship sank.", {("ship", "hull")}),
        ("It was the end of the car's life.", set()),
        ("It was the end of the Cold War.", set()),
        ("They met the President of the club.", {("club", "president")}),
        ("The status of the Pod is shown.", {("pod", "status")}),
        (
            "The firmware of each PLC is old, like the cables of the VFDs.",
            {("plc", "firmware"), ("vfd", "cable")},
        ),
        ("We saw the size of the ReplicaSet.", {("replicaset", "size")}),
        ("It was the end of the UEFA Cup, at the mouth of the Zambezi.", set()),
        ("It was the end of the Bill era, at the mouth of the Congo.", {("era", "end")}),
        ("The speed of the CPU is low.", {("cpu", "speed")}),
        ("The façade of the café is old.", {("cafe", "facade")}),
        ("The fac\u0327ade of the cafe\u0301 is old.", {("cafe", "facade")}),
        ("The “door” of the _car_ is *open*.", {("car", "door")}),
        ("The door. Of the car.", set()),
        ("The logs of the kubelets are long.", {("kubelet", "log")}),
        ("The roof of the car showroom leaks.", {("car showroom", "roof"), ("showroom", "roof")}),
        ("The valve seat of the pump is worn.", {("pump", "valve seat"), ("pump", "seat")}),
    ],
)
def test_attributes(pairs, text, expected):
    assert pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The car's door is open.", {("car", "door")}),
        ("The car’s rear door is open.", {("car", "door")}),
        ("The ships' captains met.", {("ship", "captain")}),
        ("Bill's hat is here, and so is Mark's coat.", set()),
        ("The car's gone. It's time.", set()),
    ],
)
def test_possessives(pairs, text, expected):
    assert {pair for pair in pairs(text, "possessive") if " " not in pair[1]} == expected


def test_values_and_company(pairs):
    text = "A cheap and reliable car stood there. The road was narrow. We keep cats, dogs and geese."
    assert pairs(text, "value") == {("car", "cheap"), ("car", "reliable"), ("road", "narrow")}
    assert pairs(text, "conjunct") == {("cat", "dog"), ("dog", "cat"), ("dog", "goose"), ("goose", "dog")}
    assert pairs("Under water", "before") == {("water", "under")}
    assert pairs("Under water", "after") == {("water", ".")}


def test_frequency_counts_nouns_and_not_verbs(tmp_path, counts_of):
    (tmp_path / "a.txt").write_text("They ship the ships. The ship engine is new. We will ship it.")
    assert counts_of(tmp_path / "a.txt")["ship", "frequency", ""] == 2


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n    "])
def test_wrapped_lines_are_joined(pairs, line_end):
    assert pairs(f"He stood at the end of the car{line_end}park.") == {("car park", "end")}


def test_a_heading_or_a_blank_line_ends_a_sentence(pairs):
    assert pairs("The door of the car\nParks are green.") == {("car", "door")}
    assert pairs("the door of the car\n\npark it here") == {("car", "door")}


def test_a_listed_term_is_one_noun(pairs):
    terms = ["collecting duct", "loop of henle", "distal convoluted kidney tubule", "kidney tubule", "GFR"]
    text = (
        "We saw the walls of the collecting ducts, the length of the loop of Henle, "
        "the end of a distal convoluted kidney tubule and the value of a normal GFR."
    )
    concepts = {concept for concept, _ in pairs(text, terms=terms)}
    assert concepts == {"collecting duct", "loop of henle", "distal convoluted kidney tubule", "gfr"}
