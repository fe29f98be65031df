"""From other apps' plays to games. The apps say what each value means, so nothing is asked."""
