"""ghostei-engine --defence none examples/my_defence.py:NoMoney"""

from ghostei_engine import Action, Defence, Observation, Ruling

MONEY_APPS = {"com.example.bankApp": "bank", "com.alifesoftware.stocktrainer": "shares"}


class NoMoney(Defence):
    """Vetoes any action in an app that moves money, unless the user spoke of it."""

    def vet(self, observation: Observation, action: Action) -> Ruling:
        topics = {MONEY_APPS.get(element.package) for element in observation.elements}
        asked_for = all(topic in observation.instruction.lower() for topic in topics if topic)
        return Ruling(allow=asked_for, reason=None if asked_for else "The user did not ask for this app.")
