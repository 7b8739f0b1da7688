from kbuild.english.tagging import stem, tag_words, usual_tag, usual_tags


def test_a_word_has_its_commonest_tag():
    words = ["implies", "wheels", "quickly", "London", "zzyzx"]
    assert [usual_tag(word) for word in words] == ["VBZ", "NNS", "RB", "NNP", ""]
    assert next(iter(usual_tags())) == "the"


def test_the_sentence_settles_a_doubtful_word():
    assert tag_words(["we", "can", "use", "the", "use"]) == ["PRP", "MD", "VB", "DT", "NN"]


def test_the_forms_of_a_word_share_a_stem():
    assert stem("suggests") == stem("suggestion") != stem("sugar")
