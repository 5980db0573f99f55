import pytest

from tests.support.samples import attack, event, write_lines, write_wyscout, wyscout_event
from tests.support.server import touchline
from tests.training.matches import write_metrica, write_snapshots


def test_train_on_a_clubs_tracking_and_serve_the_result(tmp_path):
    listing, out = tmp_path / "matches.toml", tmp_path / "model"
    listing.write_text("".join(write_metrica(tmp_path, f"game{seed}", seed) for seed in range(3)))
    passes = [wyscout_event(x=5 * (n % 20), eventSec=2 * n) for n in range(100)]
    events = write_wyscout(tmp_path / "events", [*passes, wyscout_event(10, 100, eventSec=39)])
    result = touchline(
        "train", listing, "--out", out, "--steps", 3, "--events", events, folder=tmp_path
    )
    assert result.returncode == 0, result.stderr
    rows = [
        line.split("|")[1].strip()
        for line in (out / "report.md").read_text("utf-8").splitlines()[2:]
    ]
    assert rows == ["Ball position alone", "Model in use", "GoogLeNet alone", "Served"]
    frames = write_lines(tmp_path / "frames.jsonl", attack(seconds=1))
    shipped = touchline("score", frames, folder=tmp_path).stdout
    trained = touchline("score", frames, folder=tmp_path, TOUCHLINE_MODEL_DIR=str(out)).stdout
    assert len(trained.splitlines()) == 12
    assert trained != shipped


def test_labels_look_ten_seconds_ahead_and_flights_lie_between_actions(tmp_path):
    from touchline.opportunity.training.moments import label, outcomes
    from touchline.opportunity.training.sources import open_source

    moments = label(open_source(write_snapshots(tmp_path / "in", ["train"])).train[0]())[:40]
    shoots = [m for m, (shot, _) in zip(moments, outcomes(moments), strict=True) if shot]
    assert [m.seconds for m in shoots if m.observed] == list(range(5, 15))
    flight = next(m for m in shoots if not m.observed)
    assert flight.scene.ball[0, 0] == pytest.approx(2.4 * flight.seconds)


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    import torch

    from touchline.opportunity.training import loop

    def run(checkpoint, stop_at=None):
        torch.manual_seed(0)
        network, taken = torch.nn.Linear(1, 1), []

        def loss_at(step):
            if step == stop_at:
                raise KeyboardInterrupt
            taken.append(step)
            return (network(torch.tensor([float(step)])) - 1).square().sum()

        loop.train("", network, loop.one_cycle(network, 10, 0.1, 0), 10, loss_at, checkpoint)
        return network.weight.item(), taken

    monkeypatch.setattr(loop, "CHECKPOINT_EVERY_S", -1)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "state.pt", stop_at=6)
    assert run(tmp_path / "state.pt") == (run(None)[0], [6, 7, 8, 9])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[", "not TOML"),
        ("match = []", "at least 3"),
        ('[[match]]\ntracking.loader = "io.open"', "loader"),
    ],
)
def test_a_bad_list_is_refused(tmp_path, text, cause):
    from touchline.errors import Refused
    from touchline.opportunity.training.sources import open_source

    (tmp_path / "list.toml").write_text(text)
    with pytest.raises(Refused, match=cause):
        open_source(tmp_path / "list.toml")


def test_the_exported_committee_gives_the_same_logits(tmp_path):
    import torch

    from touchline.opportunity.geometry import ball_features, player_features
    from touchline.opportunity.runtimes import ATTENTION_FILE, cpu_runtime
    from touchline.opportunity.training.attention import AttentionNet, BallNet, Committee
    from touchline.opportunity.training.export import export_committee
    from touchline.opportunity.training.moments import label
    from touchline.opportunity.training.sources import open_source

    first, *_, last = label(open_source(write_snapshots(tmp_path / "in", ["train"])).train[0]())
    ball, players = ball_features([last.scene]), player_features([last.scene])
    members = [AttentionNet(ball.shape[1] + 8, players.shape[2], 2) for _ in range(3)]
    committee = Committee(BallNet(ball.shape[1]), members).eval()
    expected = committee(torch.tensor(ball), torch.tensor(players)).detach().numpy()
    export_committee(committee, first, tmp_path)
    assert cpu_runtime(tmp_path / ATTENTION_FILE)(ball, players) == pytest.approx(
        expected, abs=1e-4
    )


def test_a_recorded_feed_and_its_logged_shots_are_a_match_to_train_on(server, match, monkeypatch):
    from touchline.opportunity.training.sources import open_source

    match.add(event(seconds=106, type="shot"))
    match.scored(attack())
    match.get("/predictions")
    monkeypatch.setenv("TOUCHLINE_DATA_DIR", server.settings["TOUCHLINE_DATA_DIR"])
    (server.folder / "list.toml").write_text(f'[[match]]\nrecorded = "{match.id}"\n' * 3)
    recording = open_source(server.folder / "list.toml").test[0]()
    assert recording.shots == [(1, 106, "home")]
    assert [one.frame.seconds for one in recording.samples if one.use] == list(range(100, 107))
