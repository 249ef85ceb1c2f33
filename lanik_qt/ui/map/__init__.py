"""The map: a QGraphicsScene in metres, and the view on it."""
