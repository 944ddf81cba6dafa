"""`voices check`: are the metrics current, and did any get worse?"""
