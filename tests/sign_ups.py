import factory
from factory.django import DjangoModelFactory

from leagues.models import SignUp, SignUpLink
from leagues.people.rules.sign_ups import Applicant
from tests.factories import SeasonFactory


class SignUpLinkFactory(DjangoModelFactory):
    class Meta:
        model = SignUpLink

    season = factory.SubFactory(SeasonFactory)


class SignUpFactory(DjangoModelFactory):
    class Meta:
        model = SignUp

    class Params:
        applicants = (Applicant("Zora Quill", 150, "zora.quill@example.org"),)

    season = factory.SubFactory(SeasonFactory)
    kind = SignUp.Kind.TEAM
    team_name = factory.LazyAttribute(lambda row: "Newcomers" if row.kind == SignUp.Kind.TEAM else "")
    bowlers = factory.LazyAttribute(lambda row: [each._asdict() for each in row.applicants])
