"""The base class, fields and checks that a league's forms share."""
