from collections import Counter
from urllib.error import URLError

import pytest

from tests.support.server import touchline
from tests.training.matches import write_snapshots
from touchline.football.frames import Frame, Player


@pytest.fixture
def snapshots(tmp_path):
    return write_snapshots(tmp_path / "snapshots", ["train", "train", "test"])


def test_the_data_set_is_matched_balanced_mirrored_and_split_by_match(snapshots):
    from touchline.opportunity.training.paper.table import splits

    train, validation, test = splits(snapshots, 80, 0)
    assert sorted(part[0].match for part in (train, validation, test)) == ["0", "1", "2"]
    assert [len({example.match for example in part}) for part in (train, validation, test)] == [
        1
    ] * 3
    assert list(Counter((e.incident, e.opportunity) for e in train).values()) == [20] * 4
    assert sum(example.opportunity for example in train) == 40
    assert {example.incident.team for example in train} == {"home"}
    plain, _, mirrored, _ = train[:4]
    assert (plain.image(True) == mirrored.image(True)[:, ::-1]).all()
    assert plain.image(True).sum() > plain.image(False).sum()


def test_the_image_has_the_papers_squares_and_colours():
    from touchline.opportunity.training.paper.images import draw_paper_image

    players = [
        Player("home", "1", -50, 0, True),
        Player("home", "2", 10, 9),
        Player("away", "2", 10, 9),
    ]
    image = draw_paper_image([Frame(1, 0, True, (30, 0), players)], "home")
    colours = Counter(map(tuple, image.reshape(3, -1).T.tolist()))
    assert (image.shape, len(colours)) == ((3, 256, 256), 4)
    assert (colours[0, 255, 0], colours[255, 255, 0], colours[127, 0, 127]) == (121, 49, 49)
    assert image[0, :, 240:].any()  # the keeper's goal is on the right


def test_googlenet_learns_through_its_auxiliary_heads_from_imagenet_weights(tmp_path, monkeypatch):
    import torch
    from torchvision.models import GoogLeNet, GoogLeNet_Weights

    from touchline.opportunity.training.paper.networks import PaperGoogLeNet, loss

    # Stand-in weights, where torchvision keeps its download.
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    file = tmp_path / "hub" / "checkpoints" / GoogLeNet_Weights.IMAGENET1K_V1.url.rpartition("/")[2]
    file.parent.mkdir(parents=True)
    torch.save(weights := GoogLeNet(init_weights=False).state_dict(), file)
    network = PaperGoogLeNet(pretrained=True)
    assert torch.equal(network.body.conv1.conv.weight, weights["conv1.conv.weight"])
    loss(network(255 * torch.rand(2, 3, 256, 256)), torch.tensor([0, 1])).backward()
    assert all(head.fc2.weight.grad.any() for head in (network.body.aux1, network.body.aux2))


def test_one_command_makes_the_table(snapshots, tmp_path):
    words = ("--out", tmp_path / "table", "--images", 40, "--epochs", 1, "--solver", "sgd")
    result = touchline("paper", snapshots, *words, "--only", "1c", "--only", "3", folder=tmp_path)
    rows = [line.split(" | ") for line in result.stdout.splitlines() if line.startswith("| ")][1:]
    assert [(row[1], row[2]) for row in rows] == [("sgd", "67.0 ± 3.0"), ("none", "57.3 ± 1.2")], (
        result.stderr
    )
    assert all(0 < float(row[3]) <= 100 for row in rows)


def test_an_experiment_whose_weights_are_out_of_reach_is_marked(snapshots, tmp_path, monkeypatch):
    from touchline.opportunity.training.paper.table import Table

    def unreachable(*_, **__):
        raise URLError("no network")

    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    monkeypatch.setattr("torch.hub.download_url_to_file", unreachable)
    *_, row = Table(snapshots, tmp_path, 40, 1).rows(["1b"], ["sgd"], runs=1)
    assert row.endswith("not run: the ImageNet weights could not be downloaded | 0 |")
