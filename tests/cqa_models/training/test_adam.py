import keras
import numpy as np
import tensorflow as tf

from cqa_models.training import adam


def test_touched_rows_move_as_under_keras_and_the_others_stay():
    random = np.random.default_rng(0)
    table = random.normal(size=(4, 3)).astype(np.float32)
    state = {"dense": table, "sparse": table}
    variables = {n: tf.Variable(each) for n, each in (state | adam.initial_state(state)).items()}
    expected, optimizer = keras.Variable(table), keras.optimizers.Adam(0.01)
    for _ in range(5):
        values = tf.constant(random.normal(size=(3, 3)), tf.float32)
        sparse = tf.IndexedSlices(values, tf.constant([2, 0, 2]), tf.constant([4, 3]))
        dense = tf.convert_to_tensor(sparse)
        adam.update(variables, {"dense": dense, "sparse": sparse}, lambda _: 0.01)
        optimizer.apply([dense], [expected])
    for name in state:
        np.testing.assert_allclose(variables[name], expected.numpy(), atol=1e-5)
    np.testing.assert_array_equal(variables["sparse"].numpy()[[1, 3]], table[[1, 3]])
