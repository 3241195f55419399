import os

from holecard.advice.process import ONE_THREAD

# As in a worker. On a busy machine, numpy's threads spend their time waiting for each other.
os.environ.update(ONE_THREAD)
