"""What entrants sign and agree on: the charter, each round's facts and seal, and the record. No I/O."""
