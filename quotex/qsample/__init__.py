"""The quotation detectors of Scheible, Klinger and Padó (2016), written from the paper's supplement."""
