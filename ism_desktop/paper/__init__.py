"""The experiments of Ebuchi, Suzuki and Murakawa (ICPRAM 2020), on the station's own estimator."""
