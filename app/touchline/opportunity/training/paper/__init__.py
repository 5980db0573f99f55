"""The experiments of Wagenaar, Okafor, Frencken and Wiering (2017)."""
