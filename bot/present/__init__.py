"""Each screen once, as data. Chat and the web board only draw them."""
