"""Attribution trained and scored on PDNC, a model a fold."""
