"""Written by `tests/benchmarks/fit_daters.py`.

For each of `estimate.Facts`: its weight, and its added weight near a match point.
"""

_FITTED = {
    # The two Leads, then a Suitor with a Lead.
    "constant": (0.21, 1.62, -0.21, 0.59),
    "matchmaker": (0.46, -0.90, -0.46, -0.23),
    "table_size": (-0.19, -0.45, 0.19, -0.78),
    "charm_lacking": (0.01, -0.33, -0.31, -0.38),
    "seeker_lacking": (-0.12, 0.19, -0.03, 0.13),
    "widest_lack": (-0.87, -0.68, -0.56, -0.71),
    "lead_suspected": (0.12, 0.13, -0.04, 0.63),
    "seeker_suspected": (-0.13, -0.11, 0.20, 0.18),
    "shown_each_other": (0.05, 0.06, 0.03, 0.03),
    "invites": (0.00, -0.03, 0.05, 0.06),
    "hideaways": (0.12, 0.06, 0.13, 0.17),
    "seeker_cuts_in": (0.28, 0.21, 0.72, 0.80),
    "lead_cuts_in": (0.41, 0.08, 0.27, 0.12),
    "lead_is_busy": (0.00, 0.00, -0.14, 0.03),
    "break_ups_against": (-0.03, -0.32, -0.27, -0.33),
    "cut_ins_against": (-0.21, -0.18, -0.13, -0.18),
    "wraths_against": (0.00, 0.00, 0.01, -0.46),
    "seeker_moves_soon": (0.14, 0.29, 0.23, 0.15),
    "lead_moves_soon": (0.19, 0.23, 0.20, 0.02),
    "invites_soon": (-0.04, -0.00, -0.10, 0.14),
    "unopposed": (-0.23, 0.58, -0.13, 0.37),
    "unopposed_soon": (0.20, 0.03, 0.09, 0.78),
    "unopposed_now": (0.25, 0.25, 0.25, 0.25),
}
LEADS = tuple(each[column] for column in (0, 1) for each in _FITTED.values())
SUITOR = tuple(each[column] for column in (2, 3) for each in _FITTED.values())
