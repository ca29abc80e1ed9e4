"""A pass for several word lists gives each what a pass of its own would."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from mentionvec.pipeline.corpus.parsing import parse_corpus
from mentionvec.pipeline.selection import jobs
from mentionvec.pipeline.selection.pmi import Neighbours
from mentionvec.pipeline.selection.searches import JointVocabulary, Search
from mentionvec.pipeline.selection.selections import read_mentions, select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import sampled_strategies
from mentionvec.pipeline.selection.vocabulary import Vocabulary
from tests.support import dump_xml, page_xml

# Which forms mention a word, and which count as plurals, depends on the rest of its list.
WORDS = ["glass", "glasses", "man", "men", "Man", "sea_fig", "fig", "figs"]
SOURCES = [*sampled_strategies(), "PMI", "HOME"]
SEARCHES = st.builds(
    Search,
    st.lists(st.sampled_from(WORDS), min_size=1).map(Vocabulary.of),
    st.builds(SelectionSettings, sentences=st.integers(1, 6), seed=st.integers(0, 1)),
    st.sets(st.sampled_from(SOURCES)).map(lambda sources: sources | {"RAND"}),
)


def article(word):
    frames = ("{} were seen near the {} on day {}.", "We had {}, and some {} on day {}.", "No {} met a {} on day {}.")
    sentences = (frame.format(word, other, day) for frame in frames for day, other in enumerate(WORDS))
    return page_xml(word.capitalize(), "\n\n".join(text.capitalize().replace("_", " ") for text in sentences))


def selections(folder, shard, searches):
    def outputs(name, source):
        return [folder / f"{name}{n}.h5" for n, search in enumerate(searches) if source in search.sources]

    by_pmi, by_home = ([search for search in searches if source in search.sources] for source in ("PMI", "HOME"))
    jobs.sample_shard(searches, shard, outputs("sampled", "RAND"), folder / "pairs.h5" if by_pmi else None)
    if by_pmi:
        neighbours = Neighbours.rank([folder / "pairs.h5"], JointVocabulary.join([s.vocabulary for s in by_pmi]), 1)
        jobs.sample_shard_by_pmi(by_pmi, neighbours, shard, outputs("pmi", "PMI"))
    if by_home:
        jobs.find_home_articles(by_home, [shard], outputs("home", "HOME"))
    for number, search in enumerate(searches):
        for source in sorted(search.sources):
            # More are asked for than were sampled, so that any surplus of another search would show.
            options = {"strategy": source, "sentences": 99, "min_sentences": 0}
            select_mentions(search.vocabulary, sorted(folder.glob(f"*{number}.h5")), folder / "chosen.h5", **options)
            yield list(read_mentions(folder / "chosen.h5"))


@settings(max_examples=15)
@given(st.lists(SEARCHES, min_size=2, max_size=4), st.booleans())
def test_a_joint_pass_equals_separate_ones(tmp_path_factory, searches, avoid_names):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "dump.xml").write_bytes(dump_xml(*map(article, WORDS)))
    parse_corpus([folder / "dump.xml"], [folder / "shard.h5"], workers=1)
    searches = [replace(search, settings=replace(search.settings, avoid_names=avoid_names)) for search in searches]

    def selected(*some):
        return list(selections(tmp_path_factory.mktemp("pass"), folder / "shard.h5", some))

    assert selected(*searches) == [mentions for search in searches for mentions in selected(search)]


def test_a_word_stands_twice_only_if_its_lists_treat_it_differently():
    lists = (["fig", "glass", "men"], ["fig", "glass", "glasses", "man", "men"], ["fig"])
    joint = JointVocabulary.join(list(map(Vocabulary.of, lists)))
    assert joint.places == [[0, 1, 2], [0, 3, 4, 5, 6], [0]]
    assert (joint.forms["glasses"], joint.is_plural("men", 2), joint.is_plural("men", 6)) == ([1, 4], False, True)
