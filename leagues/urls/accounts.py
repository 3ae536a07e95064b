from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from leagues.views import account_links, accounts

urlpatterns = [
    path("account/", accounts.account, name="account"),
    path("account/sign-in/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("account/sign-out/", LogoutView.as_view(), name="logout"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/people/", accounts.people, name="people"),
    path("account/people/<int:pk>/reset/", accounts.make_reset_link, name="make_reset_link"),
    path("account/people/<int:pk>/switch/", accounts.switch_account, name="switch_account"),
    path("account/invite/", accounts.invite_staff, name="invite_staff"),
    path("account/invitations/<int:pk>/revoke/", accounts.revoke_invitation, name="revoke_invitation"),
    path("leagues/<slug:slug>/invite/", accounts.invite_secretary, name="invite_secretary"),
    path("bowlers/<int:pk>/invite/", accounts.invite_bowler, name="invite_bowler"),
    path(
        "link/invitation/<slug:secret>/", account_links.open_link, {"page": "invitation"}, "open_invitation"
    ),
    path("account/invitation/", account_links.invitation, name="invitation"),
    path("link/reset/<slug:secret>/", account_links.open_link, {"page": "reset_password"}, "open_reset_link"),
    path("account/reset/", account_links.reset_password, name="reset_password"),
]
