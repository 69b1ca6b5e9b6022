title: Two classifiers on the same test images
about: Each model is trained once on half of scikit-learn's digits, and scored on each image of the other half.

experiments:
  digits: {python: evaluate.py:run, params: {model: neighbours}, example: image, deterministic: true}

claims:
  - id: neighbours-beat-bayes
    says: Nearest neighbours recognise more digits than naive Bayes.
    assert: correct(model="neighbours") > correct(model="bayes")
