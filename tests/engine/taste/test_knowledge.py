import threading
import tracemalloc

import pytest

from engine import Item, Knowledge, Member, Round, learn
from tests.engine.taste.worlds import FILMS, fan


def test_knowledge_does_not_change_with_what_it_was_learnt_from():
    ratings = {"ana": {"heat": 5}}
    knowledge = learn(ratings)
    ratings["ana"]["heat"] = 1

    assert knowledge.history("ana") == {"heat": 5}
    assert knowledge.history("stranger") == {}
    with pytest.raises(TypeError):
        knowledge.history("ana")["heat"] = 1


def test_a_round_teaches_histories_but_not_tonights_answers():
    ana = Member(ratings={"heat": 5, "ronin": 4}, seen={"alien": 2}, trusts={"cy": 0.9})
    others = {"cy": Member(ratings={"heat": 1})}

    knowledge = Knowledge.of(Round(options=("heat", "alien"), members={"ana": ana}, others=others))

    assert knowledge.history("ana") == {"ronin": 4, "alien": 2}
    assert knowledge.history("cy") == {"heat": 1}
    assert knowledge.trusts == {"ana": {"cy": 0.9}}


def test_a_catalogue_tells_a_lone_member_about_films_they_have_not_seen(catalogue):
    history = {f"our {id_}": stars for id_, stars in fan("horror", 3).items()}
    items = {f"our {id_}": Item(catalogue_id=id_) for id_ in FILMS}

    knowledge = learn({"ana": history}, items, catalogue=catalogue)

    [[ours, theirs, comedy]] = knowledge.estimate(
        ["ana"], ["our horror 20", "horror 20", "our comedy 20"]
    )
    assert ours == pytest.approx(theirs)
    assert ours > comedy + 1.5
    assert knowledge.item("our horror 20").tags == ("horror",)
    assert knowledge.item("horror 20").name == "Horror 20"


def test_a_catalogue_of_facts_alone_lends_its_tags():
    items = {id_: Item(catalogue_id=id_) for id_ in fan("comedy")}
    knowledge = learn({"ana": fan("comedy")}, items, catalogue=learn(items=FILMS))

    [[horror, comedy]] = knowledge.estimate(["ana"], ["horror 20", "comedy 20"])

    assert comedy > horror + 1


def test_a_server_takes_no_copy_of_its_catalogue():
    films = {f"film {number}": Item(tags=(f"tag {number % 7}",)) for number in range(5000)}
    catalogue = learn({"critic": dict.fromkeys(films, 4)}, films)

    tracemalloc.start()
    learn({"ana": {"film 1": 5}}, catalogue=catalogue)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < catalogue.taste.factors.items.means.nbytes


def test_one_servers_slow_fit_holds_up_no_other():
    started, finish = threading.Event(), threading.Event()

    class Slow(dict):
        def values(self):
            started.set()
            finish.wait(10)
            return super().values()

    slow = threading.Thread(target=lambda: Knowledge(Slow(ana={"heat": 5}), {}, {}, ()).taste)
    slow.start()
    started.wait(10)
    learn({"bo": {"heat": 1}})

    assert slow.is_alive()
    finish.set()
    slow.join()
