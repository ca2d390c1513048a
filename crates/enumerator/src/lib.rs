//! Runs, searches and analyses a model's state graph.
