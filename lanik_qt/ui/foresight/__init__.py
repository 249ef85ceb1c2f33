"""Looking ahead and looking back: odds, the forecast, the balance and the replay."""
