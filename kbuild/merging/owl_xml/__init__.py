"""OWL/XML, which rdflib does not know."""
