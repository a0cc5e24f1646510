"""The diagnostic runs: what each may see, and that they run."""

from experiments.runs import grids, plan
from experiments.runs.records import Job
from experiments.thesis import oracle, thesis_runs
from quotex.document import Document, Entity, Span


def test_every_planned_run_has_a_folder_of_its_own():
    planned = plan.networks(Job("folhaquotes", "thesis"))
    assert len({job.folder for job in planned}) == len(planned)


def test_the_grid_s_point_with_the_thesis_s_settings_is_the_ordinary_folds():
    base = Job("folhaquotes", "thesis")
    found = [plan.grid_point(base, point) for point in grids.points(plan.L2_GRID)]
    assert [members == plan.folds(base) for members in found] == [False, True, False]
    assert found[0][0].settings.mention.l2 == 0.002


def test_gold_names_join_the_tagger_s_and_leave_other_mentions_alone():
    document = Document(
        "d",
        words=("Rui", "Prates", "e", "o", "chefe", "da", "Vale"),
        pos=("NPROP", "NPROP", "KC", "ART", "N", "PREP", "NPROP"),
        names=("O", "B-ORG", "O", "O", "O", "O", "B-ORG"),
        entities=(Entity("person", (Span(0, 2),)), Entity("person", (Span(3, 5),))),
    )
    assert oracle.with_gold_names(document).names == ("B-PER", "I-PER", "O", "O", "O", "O", "B-ORG")


def test_a_smaller_training_set_is_part_of_a_larger_and_is_scored_on_the_same_documents(build):
    sizes = plan.training_sizes(Job("sample", "thesis"))
    quarter, half, whole = (thesis_runs.division(members[1]) for members in sizes.values())
    assert len(quarter[0]) == round(len(whole[0]) / 4)
    assert quarter[0] == half[0][: len(quarter[0])]
    assert half[0] == whole[0][: len(half[0])]
    assert quarter[1:] == half[1:] == whole[1:]


def test_of_the_diagnostic_runs_only_those_with_gold_names_meet_the_test_split(build):
    base = Job("sample", "thesis")
    tested = [job for job in plan.diagnostics(base) if "test" in thesis_runs.division(job)[2]]
    assert tested == plan.gold_names(base)
