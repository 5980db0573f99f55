"""Frames and metadata of our own making, in vendors' formats."""

TRACAB_META = """<TracabMetaData>
<match iFrameRateFps="25" fPitchXSizeMeters="100" fPitchYSizeMeters="64">
<period iId="1" iStartFrame="1000" iEndFrame="0"/><period iId="2" iStartFrame="0" iEndFrame="0"/>
</match></TracabMetaData>"""


def tracab_line(counter, ball=(4000, -1600)):
    """With a referee, and a slot that is parked off the pitch."""
    people = "1,1,1,-4500,0,0.1;1,2,9,3900,-1600,4;0,3,1,4700,0,1;3,4,0,0,0,0;0,5,-1,5550,4400,0;"
    return f"{counter}:{people}:{ball[0]},{ball[1]},10,3.5,H,Alive,SetHome;:\n"


def _team(name, shirt):
    player = {"id": f"{name}-keeper", "team_id": name, "jersey_number": shirt, "is_starter": True}
    return {"id": name, "players": [player]}


_VENDOR = {"version": "1.0.0", "name": "A vendor"}
CDF_META = {
    "competition": {"id": "league"},
    "season": {"id": "season"},
    "match": {
        "id": "match",
        "kickoff_time": "2026-05-02T15:00:00Z",
        "periods": [
            {"period": "first_half", "play_direction": "left_right", "frame_id_start": 0},
            {"period": "second_half", "play_direction": "right_left"},
        ],
        "whistles": [{"type": "second_half", "sub_type": "start", "time": "2026-05-02T16:00:00Z"}],
    },
    "teams": {"home": _team("reds", 1), "away": _team("blues", 13)},
    "venue": {"id": "ground", "pitch_length": 100.0, "pitch_width": 60.0},
    "meta": {
        "tracking": _VENDOR | {"fps": 25, "collection_timing": "live"},
        "meta": _VENDOR,
        **dict.fromkeys(["video", "event", "landmarks", "ball"]),
        "cdf": {"version": "0.3.2"},
    },
}


def cdf_frame(number, period):
    return {
        "frame_id": number,
        "timestamp": f"2026-05-02T16:00:{number / 25:06.3f}Z",
        "period": period,
        "match": {"id": "match"},
        "teams": {
            "home": {"id": "reds", "players": [{"id": "reds-keeper", "x": -45.0, "y": 0.0}]},
            "away": {"id": "blues", "players": [{"id": "blues-keeper", "x": 45.0, "y": 0.0}]},
        },
        "ball": {"x": 10.0, "y": 3.0, "z": 0.0, "status": True, "poss_team_id": "blues"},
    }
