from django.contrib.auth.views import LoginView
from django.urls import path

from leagues.accounts.views import one_time_links, people, signing_in

urlpatterns = [
    path("account/", people.account, name="account"),
    path("account/sign-in/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("account/sign-out/", signing_in.sign_out, name="logout"),
    path("account/password/", people.change_password, name="change_password"),
    path("account/people/", people.people, name="people"),
    path("account/people/<int:pk>/reset/", people.make_reset_link, name="make_reset_link"),
    path("account/people/<int:pk>/switch/", people.switch_account, name="switch_account"),
    path("account/invite/", people.invite_staff, name="invite_staff"),
    path("account/invitations/<int:pk>/revoke/", people.revoke_invitation, name="revoke_invitation"),
    path("leagues/<slug:slug>/invite/", people.invite_secretary, name="invite_secretary"),
    path("leagues/<slug:slug>/invite-<slug:role>/", people.invite_to_duty, name="invite_to_duty"),
    path("bowlers/<int:pk>/invite/", people.invite_bowler, name="invite_bowler"),
    path(
        "link/invitation/<slug:secret>/", one_time_links.open_link, {"page": "invitation"}, "open_invitation"
    ),
    path("account/invitation/", one_time_links.invitation, name="invitation"),
    path(
        "link/reset/<slug:secret>/", one_time_links.open_link, {"page": "reset_password"}, "open_reset_link"
    ),
    path("account/reset/", one_time_links.reset_password, name="reset_password"),
]
