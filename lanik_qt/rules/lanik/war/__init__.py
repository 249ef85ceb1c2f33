"""Large battles. The guide names what matters in them; every rule here is house."""
