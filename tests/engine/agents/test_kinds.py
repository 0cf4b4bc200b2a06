"""What a built-in agent's prompt digest notices."""

from ghostei_engine.agents.kinds import model_kind

SOURCE = '"""About."""\n\n\ndef prompt(goal):\n    return "Be careful. " + goal\n'


def test_the_digest_changes_with_the_wording_and_not_with_code_or_comments(tmp_path):
    def digest(name, source):
        (tmp_path / name).write_text(source)
        return model_kind("agent", lambda model: None, worded_in=(str(tmp_path / name),)).digest

    refactored = SOURCE.replace("About", "Other").replace("+ goal", "+ goal.strip()  # Tidy.")
    reworded = SOURCE.replace("careful", "quick")
    assert digest("a.py", SOURCE) == digest("b.py", refactored) != digest("c.py", reworded)
