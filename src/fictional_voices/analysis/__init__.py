"""The library without DVC: read a corpus, load an encoder, evaluate, analyse."""
