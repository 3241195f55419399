"""The store on Redis Cluster: one connection for each primary, and calls routed by slot."""
