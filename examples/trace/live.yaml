apiVersion: v1
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: e84b6d0
        deployment.kubernetes.io/revision: "3"
        image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
        krm-annotate.dev/config-sources: ConfigMap/settings=eb0be6cf, Secret/db=b193ee8e, checksum=v1:eaa0a188
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/web
      creationTimestamp: "2027-01-04T15:15:10Z"
      name: web
      namespace: shop
      resourceVersion: "278"
    spec:
      replicas: 1
      template:
        metadata:
          annotations:
            image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
            krm-annotate.dev/config-checksum: v1:eaa0a18869f63465e4a6ee68f00063931a3b42bbe1e2b897d904ede30cb18d11
          labels:
            app: web
        spec:
          containers:
            - env:
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              envFrom:
                - configMapRef:
                    name: settings
              image: registry.example/shop/web:1.5.0@sha256:7deff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1
              name: web
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: e84b6d0
        deployment.kubernetes.io/revision: "2"
        krm-annotate.dev/config-sources: ConfigMap/settings=a419710d, Secret/db=b193ee8e, checksum=v1:9519cddf
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/worker
      creationTimestamp: "2027-01-04T15:15:10Z"
      name: worker
      namespace: shop
      resourceVersion: "293"
    spec:
      replicas: 1
      template:
        metadata:
          annotations:
            krm-annotate.dev/config-checksum: v1:9519cddf5ed35440eb112fcc20ab7f3112bba91e7a88474b15fd5cdd23eeaf46
          labels:
            app: worker
        spec:
          containers:
            - env:
                - name: LOG_LEVEL
                  valueFrom:
                    configMapKeyRef:
                      key: log-level
                      name: settings
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              image: registry.example/shop/worker:1.4.2
              name: worker
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: "9c1f2ab"
        deployment.kubernetes.io/revision: "1"
        image.krm-annotate.dev/web: registry.example/shop/web:1.4.2
        krm-annotate.dev/config-sources: ConfigMap/settings=eb0be6cf, Secret/db=c00090ea, checksum=v1:dd115f34
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/web
      creationTimestamp: "2027-01-04T15:15:10Z"
      labels:
        app: web
        pod-template-hash: 58bdc69445
      name: web-58bdc69445
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: Deployment
          name: web
      resourceVersion: "240"
    spec:
      replicas: 0
      template:
        metadata:
          annotations:
            image.krm-annotate.dev/web: registry.example/shop/web:1.4.2
            krm-annotate.dev/config-checksum: v1:dd115f34e58c623556f8dd9a0121429c9c70444e379d61d578c83f00ccaa3ecb
          labels:
            app: web
            pod-template-hash: 58bdc69445
        spec:
          containers:
            - env:
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              envFrom:
                - configMapRef:
                    name: settings
              image: registry.example/shop/web:1.4.2@sha256:4bcff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1
              name: web
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: "51d07e3"
        deployment.kubernetes.io/revision: "2"
        image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
        krm-annotate.dev/config-sources: ConfigMap/settings=eb0be6cf, Secret/db=c00090ea, checksum=v1:dd115f34
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/web
      creationTimestamp: "2027-01-04T15:15:15Z"
      labels:
        app: web
        pod-template-hash: 5fdbfb556b
      name: web-5fdbfb556b
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: Deployment
          name: web
      resourceVersion: "265"
    spec:
      replicas: 0
      template:
        metadata:
          annotations:
            image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
            krm-annotate.dev/config-checksum: v1:dd115f34e58c623556f8dd9a0121429c9c70444e379d61d578c83f00ccaa3ecb
          labels:
            app: web
            pod-template-hash: 5fdbfb556b
        spec:
          containers:
            - env:
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              envFrom:
                - configMapRef:
                    name: settings
              image: registry.example/shop/web:1.5.0@sha256:7deff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1
              name: web
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: e84b6d0
        deployment.kubernetes.io/revision: "3"
        image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
        krm-annotate.dev/config-sources: ConfigMap/settings=eb0be6cf, Secret/db=b193ee8e, checksum=v1:eaa0a188
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/web
      creationTimestamp: "2027-01-04T15:15:20Z"
      labels:
        app: web
        pod-template-hash: 68f977dfc4
      name: web-68f977dfc4
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: Deployment
          name: web
      resourceVersion: "274"
    spec:
      replicas: 1
      template:
        metadata:
          annotations:
            image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
            krm-annotate.dev/config-checksum: v1:eaa0a18869f63465e4a6ee68f00063931a3b42bbe1e2b897d904ede30cb18d11
          labels:
            app: web
            pod-template-hash: 68f977dfc4
        spec:
          containers:
            - env:
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              envFrom:
                - configMapRef:
                    name: settings
              image: registry.example/shop/web:1.5.0@sha256:7deff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1
              name: web
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: e84b6d0
        deployment.kubernetes.io/revision: "2"
        krm-annotate.dev/config-sources: ConfigMap/settings=a419710d, Secret/db=b193ee8e, checksum=v1:9519cddf
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/worker
      creationTimestamp: "2027-01-04T15:15:20Z"
      labels:
        app: worker
        pod-template-hash: 58bf96bd6
      name: worker-58bf96bd6
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: Deployment
          name: worker
      resourceVersion: "291"
    spec:
      replicas: 1
      template:
        metadata:
          annotations:
            krm-annotate.dev/config-checksum: v1:9519cddf5ed35440eb112fcc20ab7f3112bba91e7a88474b15fd5cdd23eeaf46
          labels:
            app: worker
            pod-template-hash: 58bf96bd6
        spec:
          containers:
            - env:
                - name: LOG_LEVEL
                  valueFrom:
                    configMapKeyRef:
                      key: log-level
                      name: settings
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              image: registry.example/shop/worker:1.4.2
              name: worker
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: "51d07e3"
        deployment.kubernetes.io/revision: "1"
        krm-annotate.dev/config-sources: ConfigMap/settings=a419710d, Secret/db=c00090ea, checksum=v1:11c0176c
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:apps/Deployment:shop/worker
      creationTimestamp: "2027-01-04T15:15:10Z"
      labels:
        app: worker
        pod-template-hash: 988c7fb6f
      name: worker-988c7fb6f
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: Deployment
          name: worker
      resourceVersion: "284"
    spec:
      replicas: 0
      template:
        metadata:
          annotations:
            krm-annotate.dev/config-checksum: v1:11c0176c3cfe15fa8d4cddd29c73bf8b6dde3cd1caf53c60b2ad273d3cb4155a
          labels:
            app: worker
            pod-template-hash: 988c7fb6f
        spec:
          containers:
            - env:
                - name: LOG_LEVEL
                  valueFrom:
                    configMapKeyRef:
                      key: log-level
                      name: settings
                - name: DB_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: password
                      name: db
              image: registry.example/shop/worker:1.4.2
              name: worker
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        image.krm-annotate.dev/web: registry.example/shop/web:1.5.0
        krm-annotate.dev/config-checksum: v1:eaa0a18869f63465e4a6ee68f00063931a3b42bbe1e2b897d904ede30cb18d11
      creationTimestamp: "2027-01-04T15:15:20Z"
      generateName: web-68f977dfc4-
      labels:
        app: web
        pod-template-hash: 68f977dfc4
      name: web-68f977dfc4-k5shk
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: ReplicaSet
          name: web-68f977dfc4
      resourceVersion: "267"
    spec:
      containers:
        - env:
            - name: DB_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: password
                  name: db
          envFrom:
            - configMapRef:
                name: settings
          image: registry.example/shop/web:1.5.0@sha256:7deff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1
          name: web
  - apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        krm-annotate.dev/config-checksum: v1:9519cddf5ed35440eb112fcc20ab7f3112bba91e7a88474b15fd5cdd23eeaf46
      creationTimestamp: "2027-01-04T15:15:20Z"
      generateName: worker-58bf96bd6-
      labels:
        app: worker
        pod-template-hash: 58bf96bd6
      name: worker-58bf96bd6-4hbq7
      namespace: shop
      ownerReferences:
        - apiVersion: apps/v1
          controller: true
          kind: ReplicaSet
          name: worker-58bf96bd6
      resourceVersion: "287"
    spec:
      containers:
        - env:
            - name: LOG_LEVEL
              valueFrom:
                configMapKeyRef:
                  key: log-level
                  name: settings
            - name: DB_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: password
                  name: db
          image: registry.example/shop/worker:1.4.2
          name: worker
  - apiVersion: v1
    data:
      currency: USD
      log-level: info
    kind: ConfigMap
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: e84b6d0
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:/ConfigMap:shop/settings
      creationTimestamp: "2027-01-04T15:15:10Z"
      name: settings
      namespace: shop
      resourceVersion: "294"
  - apiVersion: v1
    data:
      password: YmF0dGVyeS1zdGFwbGU=
    kind: Secret
    metadata:
      annotations:
        config.kubernetes.io/origin: |
          path: deploy/shop.yaml
          repo: https://git.example/shop.git
          ref: e84b6d0
        krm-annotate.dev/owner: shop
        krm-annotate.dev/tracking-id: shop:/Secret:shop/db
      creationTimestamp: "2027-01-04T15:15:10Z"
      name: db
      namespace: shop
      resourceVersion: "255"
    type: Opaque
kind: List
metadata:
  resourceVersion: ""
