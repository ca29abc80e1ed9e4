"""Seeded damage to a text, for property tests of parsers."""

from hypothesis import strategies as st

from mentionvec import InputError


def mutations(text, fragments):
    """The text with some stretches replaced."""

    def mutate(edits):
        result = text
        for start, length, fragment in edits:
            result = result[:start] + fragment + result[start + length :]
        return result

    edit = st.tuples(st.sampled_from(range(len(text))), st.integers(0, 12), st.sampled_from(["", *fragments]))
    return st.lists(edit, min_size=1, max_size=5).map(mutate)


def assert_read_or_refused(read, path):
    outcome = f"{path} was read"
    try:
        read(path)
    except InputError as error:
        outcome = str(error)
    assert outcome.startswith(str(path))
