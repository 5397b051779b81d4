from bot.game.lobby.offers import WIDEST_AFTER_S, Offer, best_for, wait_after_abandoning

NOW = 1_000_000
SEEKER = Offer(1, 1000, NOW, NOW + 60)


def best(*offers, recent=(), now=NOW):
    found = best_for(SEEKER, offers, recent, now)
    return found and found.player_id


def test_somebody_who_is_there_now_comes_before_a_nearer_rating():
    assert best(Offer(2, 1000, NOW - 500), Offer(3, 1150, NOW - 5, NOW + 55)) == 3


def test_a_near_rating_and_a_new_face_are_preferred():
    near, further = Offer(2, 1010, NOW - 500), Offer(3, 1100, NOW - 500)
    assert (best(further, near), best(further, near, recent=[2])) == (2, 3)


def test_a_search_widens_with_time():
    far = Offer(2, 1900, NOW)
    assert (best(far), best(far, now=NOW + WIDEST_AFTER_S)) == (None, 2)


def test_the_wait_after_abandoning_doubles_up_to_a_day():
    assert [wait_after_abandoning(games) for games in (0, 2, 3, 4, 30)] == [0, 0, 300, 600, 86_400]
