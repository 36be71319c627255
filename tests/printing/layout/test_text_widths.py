from scorekeeper.printing.layout.name_list import Font
from scorekeeper.printing.layout.page import text_width


def test_wide_cyrillic_letters_are_not_taken_for_narrow_ones():
    # Arial's own widths, in ems.
    assert text_width("ЩЖШ", 1) >= 0.938 + 0.923 + 0.917
    assert text_width("шщю", 1) >= 0.802 + 0.823 + 0.75


def test_a_name_that_nearly_fits_shrinks_a_little_but_never_below_the_small_size():
    assert Font(16, 12.5).shrinks("Barbara Fitzgerald", 126)
    assert Font(16, 12.5).is_snug("Barbara Fitzgerald", 126)
    assert not Font(16, 12.5).is_snug("Christopher Vanderhoeven", 126)
    assert not Font(18, 18).is_snug("Barbara Fitzgerald", 140)
