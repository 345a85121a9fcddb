# Generated from the config types. See docs/development.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: annotates.krm-annotate.dev
spec:
  group: krm-annotate.dev
  names:
    kind: Annotate
    plural: annotates
    singular: annotate
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        title: Annotate
        properties:
          apiVersion:
            type: string
            enum:
            - krm-annotate.dev/v1alpha1
          kind:
            type: string
            enum:
            - Annotate
          metadata:
            type: object
          spec:
            type: object
            description: Naming a transformer turns it on. They always run in the order listed here.
            properties:
              remove:
                type: array
                items:
                  type: object
                  properties:
                    keys:
                      description: The keys to delete. `*` is any text.
                      type: array
                      items:
                        description: Text in which `*` stands for any run of characters, and `?` for any one.
                        type: string
                    include:
                      description: Write only to objects that match one of these.
                      type: array
                      items:
                        description: Matches the objects that meet every condition it states.
                        type: object
                        properties:
                          group:
                            description: The API group. The core group is `""` or `core`.
                            type: string
                            nullable: true
                          kind:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          name:
                            description: A name, which also matches with a hash suffix behind it. `*` is any text.
                            type: string
                            nullable: true
                          namespace:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          labelSelector:
                            description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                            x-kubernetes-preserve-unknown-fields: true
                          annotations:
                            description: Annotations that must be there, with these values.
                            type: object
                            additionalProperties:
                              description: Text in which `*` stands for any run of characters, and `?` for any one.
                              type: string
                    exclude:
                      description: Never write to objects that match one of these.
                      type: array
                      items:
                        description: Matches the objects that meet every condition it states.
                        type: object
                        properties:
                          group:
                            description: The API group. The core group is `""` or `core`.
                            type: string
                            nullable: true
                          kind:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          name:
                            description: A name, which also matches with a hash suffix behind it. `*` is any text.
                            type: string
                            nullable: true
                          namespace:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          labelSelector:
                            description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                            x-kubernetes-preserve-unknown-fields: true
                          annotations:
                            description: Annotations that must be there, with these values.
                            type: object
                            additionalProperties:
                              description: Text in which `*` stands for any run of characters, and `?` for any one.
                              type: string
                  required:
                  - keys
                description: Deletes annotations from objects and pod templates.
                nullable: true
              set:
                type: array
                items:
                  type: object
                  properties:
                    annotations:
                      type: object
                      additionalProperties:
                        type: string
                    podTemplates:
                      description: Write on pod templates too.
                      type: boolean
                      default: false
                    paths:
                      description: Further mappings of annotations to write to, such as `spec.jobTemplate.metadata.annotations`.
                      type: array
                      items:
                        description: |-
                          A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                          a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                        type: string
                    include:
                      description: Write only to objects that match one of these.
                      type: array
                      items:
                        description: Matches the objects that meet every condition it states.
                        type: object
                        properties:
                          group:
                            description: The API group. The core group is `""` or `core`.
                            type: string
                            nullable: true
                          kind:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          name:
                            description: A name, which also matches with a hash suffix behind it. `*` is any text.
                            type: string
                            nullable: true
                          namespace:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          labelSelector:
                            description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                            x-kubernetes-preserve-unknown-fields: true
                          annotations:
                            description: Annotations that must be there, with these values.
                            type: object
                            additionalProperties:
                              description: Text in which `*` stands for any run of characters, and `?` for any one.
                              type: string
                    exclude:
                      description: Never write to objects that match one of these.
                      type: array
                      items:
                        description: Matches the objects that meet every condition it states.
                        type: object
                        properties:
                          group:
                            description: The API group. The core group is `""` or `core`.
                            type: string
                            nullable: true
                          kind:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          name:
                            description: A name, which also matches with a hash suffix behind it. `*` is any text.
                            type: string
                            nullable: true
                          namespace:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                            nullable: true
                          labelSelector:
                            description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                            x-kubernetes-preserve-unknown-fields: true
                          annotations:
                            description: Annotations that must be there, with these values.
                            type: object
                            additionalProperties:
                              description: Text in which `*` stands for any run of characters, and `?` for any one.
                              type: string
                  required:
                  - annotations
                description: Writes fixed annotations.
                nullable: true
              origin:
                type: object
                description: Records the file, repository and ref that each object came from.
                properties:
                  repo:
                    type: string
                    description: The repository that holds the build. Credentials in it are never written.
                    nullable: true
                  ref:
                    type: string
                    description: The tag, branch or commit of `repo`.
                    nullable: true
                  buildDir:
                    type: string
                    description: The build directory's place in `repo`.
                    nullable: true
                  detect:
                    type: boolean
                    description: Fill in what is left out from Argo CD, GitHub Actions, GitLab CI or the git checkout.
                    default: false
                  include:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Write only to objects that match one of these.
                  exclude:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Never write to objects that match one of these.
                nullable: true
              images:
                type: object
                description: Records the tag behind each image digest.
                properties:
                  locks:
                    type: array
                    items:
                      x-kubernetes-preserve-unknown-fields: true
                    description: 'imgpkg or kbld locks: each a path, the lock itself, or `{configMap: NAME}`.'
                  pin:
                    type: boolean
                    description: Replace image references with the digests in the locks.
                    default: false
                  all:
                    type: boolean
                    description: Annotate every container, not only those pinned by digest.
                    default: false
                  include:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Write only to objects that match one of these.
                  exclude:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Never write to objects that match one of these.
                nullable: true
              versioned:
                type: object
                description: Gives Secrets and ConfigMaps a new name for each content.
                properties:
                  strategy:
                    type: string
                    enum:
                    - hash
                    - kapp
                    description: '`hash` renames each source after its content. `kapp` has kapp number it.'
                  include:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Write only to objects that match one of these.
                  exclude:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Never write to objects that match one of these.
                nullable: true
              configChecksum:
                type: object
                description: Rolls pods when the configuration that they consume changes.
                properties:
                  ignoreSources:
                    type: array
                    items:
                      description: Matches the sources that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                        keys:
                          description: Leave out only these keys. `*` is any text.
                          type: array
                          items:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Sources, or some of their keys, whose changes roll no pod.
                  record:
                    type: boolean
                    description: Also note what went into each checksum, so that `trace` can name the source that changed.
                    default: false
                  include:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Write only to objects that match one of these.
                  exclude:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Never write to objects that match one of these.
                nullable: true
              ownership:
                type: object
                description: Records who manages each object.
                properties:
                  owner:
                    type: string
                    description: Who manages the objects. The `native` profile needs it.
                    nullable: true
                  profile:
                    type: string
                    enum:
                    - native
                    - kctrl
                    - kapp
                    description: Whose marks to write. Those of `kctrl` and `kapp` make these tools delete objects.
                  app:
                    type: string
                    description: The id of the kapp app, for the `kapp` profile.
                    nullable: true
                  include:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Write only to objects that match one of these.
                  exclude:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Never write to objects that match one of these.
                nullable: true
              buildChecksum:
                type: object
                description: Records which build each object belongs to.
                properties:
                  scope:
                    type: string
                    enum:
                    - build
                    - object
                    description: '`build` is one value over all objects. `object` is each object''s own.'
                  include:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Write only to objects that match one of these.
                  exclude:
                    type: array
                    items:
                      description: Matches the objects that meet every condition it states.
                      type: object
                      properties:
                        group:
                          description: The API group. The core group is `""` or `core`.
                          type: string
                          nullable: true
                        kind:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        name:
                          description: A name, which also matches with a hash suffix behind it. `*` is any text.
                          type: string
                          nullable: true
                        namespace:
                          description: Text in which `*` stands for any run of characters, and `?` for any one.
                          type: string
                          nullable: true
                        labelSelector:
                          description: As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations that must be there, with these values.
                          type: object
                          additionalProperties:
                            description: Text in which `*` stands for any run of characters, and `?` for any one.
                            type: string
                    description: Never write to objects that match one of these.
                nullable: true
              namespace:
                type: string
                description: Assumed for namespaced objects that state none.
                nullable: true
              secretKey:
                type: object
                description: The key for digests of Secrets. Without one they use Argon2id, which is slow.
                properties:
                  env:
                    type: string
                    description: An environment variable.
                    nullable: true
                  file:
                    type: string
                    description: A file.
                    nullable: true
                  secret:
                    type: object
                    description: A key of a Secret among the items. This is the form for containers.
                    properties:
                      name:
                        type: string
                      key:
                        type: string
                    required:
                    - name
                    - key
                    nullable: true
                nullable: true
              rules:
                type: array
                items:
                  description: |-
                    Where things are in some kinds, or in a shape that kinds share. It adds to the other rules
                    for the same kind.
                  type: object
                  properties:
                    group:
                      description: The API group. Leave it out for the core group.
                      type: string
                      default: ''
                    kind:
                      description: The kind that this is about.
                      type: string
                      nullable: true
                    kinds:
                      description: Several kinds of the group at once.
                      type: array
                      items:
                        type: string
                      default: []
                    shape:
                      description: 'In place of a kind: a name under which `contains` can refer to this rule.'
                      type: string
                      nullable: true
                    clusterScoped:
                      description: The kind has no namespace.
                      type: boolean
                      default: false
                    rollout:
                      description: |-
                        What a change to a pod template does: `rolls` (the default), `newPods`, `inPlace`,
                        `immutable`, `killsJobs`, `reloads`, `runsOnce` or `runsNothing`.
                      type: string
                      enum:
                      - rolls
                      - newPods
                      - inPlace
                      - immutable
                      - killsJobs
                      - reloads
                      - runsOnce
                      - runsNothing
                      - null
                      nullable: true
                    podTemplates:
                      description: Pod templates, each with a `metadata` and a pod `spec`.
                      type: array
                      items:
                        description: |-
                          A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                          a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                        type: string
                    podMetadata:
                      description: Mappings whose `annotations` go to pods, where there is no whole pod template.
                      type: array
                      items:
                        description: |-
                          A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                          a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                        type: string
                    podAnnotations:
                      description: Bare maps of annotations that go to pods.
                      type: array
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                    containers:
                      description: Containers outside a pod spec.
                      type: array
                      items:
                        description: |-
                          A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                          a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                        type: string
                    images:
                      description: Image references outside a container.
                      type: array
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                    configMaps:
                      description: Fields that name a ConfigMap.
                      type: array
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                    secrets:
                      description: Fields that name a Secret.
                      type: array
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                    optional:
                      description: All of this rule's `configMaps` and `secrets` are `optional`.
                      type: boolean
                      default: false
                    anyNamespace:
                      description: References that state no namespace are read in one that the object does not tell.
                      type: boolean
                      default: false
                    noReferences:
                      description: Places in which nothing is a reference, though it may look like one.
                      type: array
                      items:
                        description: |-
                          A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                          a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                        type: string
                    contains:
                      description: Shapes, such as `podSpec` or `volume`, and where each is found.
                      type: object
                      additionalProperties:
                        type: array
                        items:
                          description: |-
                            A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                            a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                          type: string
                    produces:
                      description: The Secrets that a controller makes from the object.
                      type: object
                      properties:
                        each:
                          description: Where the object describes several Secrets. The other paths then start at each.
                          type: string
                          nullable: true
                        name:
                          description: The Secret's name is in the first of these that is set.
                          type: string
                        repeatedName:
                          description: Further fields that may repeat the name, and so change with it.
                          type: string
                          nullable: true
                        unless:
                          description: Conditions under which no Secret is made.
                          type: array
                          items:
                            description: |-
                              `PATH` holds where there is a value, `PATH=A|B` where one of its values is A or B, and
                              `PATH!=A|B` where none is.
                            type: string
                        data:
                          description: Mappings from each key of the Secret to what determines its value.
                          type: string
                          nullable: true
                        keyField:
                          description: 'Where `data` leads to a list: the field of each element that holds the key.'
                          type: string
                          nullable: true
                        plaintext:
                          description: The values in `data` are plaintext, unless SOPS has encrypted them.
                          type: boolean
                          default: false
                        inputs:
                          description: Fields that bear on every key.
                          type: string
                          nullable: true
                        templates:
                          description: Templates, through which any key can reach any other. They are taken for plaintext.
                          type: string
                          nullable: true
                        defaults:
                          description: For each path, the value that the schema gives it. Spelling that out changes no checksum.
                          type: array
                          items:
                            type: object
                            properties:
                              path:
                                description: |-
                                  A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                                  a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                                type: string
                              value:
                                type: string
                            required:
                            - path
                            - value
                        annotations:
                          description: The Secret's annotations, where they are not the object's own.
                          type: string
                          nullable: true
                      required:
                      - name
                      nullable: true
                    immutable:
                      description: Fields whose change the API server refuses.
                      type: array
                      items:
                        description: |-
                          A path such as `spec.containers[].env`. `[]` is every element, `[0]` is one, `["a.io/b*"]` is
                          a key with dots or wildcards, `{a,b}` is each in turn, and `.` alone is the place itself.
                        type: string
                    holdsData:
                      description: Deleting the object loses data.
                      type: boolean
                      default: false
                    namedRevisions:
                      description: A pod template that has a name can change only along with that name.
                      type: boolean
                      default: false
                    annotationsReachPods:
                      description: The controller copies the object's own annotations to its pods.
                      type: boolean
                      default: false
                    fixedName:
                      description: Cases in which the source that the object is, or makes, would break under a new name.
                      type: array
                      items:
                        type: object
                        properties:
                          when:
                            description: From the object's root, a condition under which the name is fixed.
                            type: string
                            nullable: true
                          unless:
                            description: From the object's root, a condition under which it is not.
                            type: string
                            nullable: true
                          cause:
                            description: What would break.
                            type: string
                          fix:
                            description: What the user can do about it.
                            type: string
                        required:
                        - cause
                        - fix
                description: More pod templates and references, in the format of the built-in table.
              strict:
                type: boolean
                description: Fail on warnings, and on required references that nothing in the input satisfies.
                default: false
              allow:
                type: array
                items:
                  x-kubernetes-preserve-unknown-fields: true
                description: The codes of warnings and notes to silence, each alone or as `{code, include}`.
              check:
                type: boolean
                description: Change nothing, and fail if anything would change.
                default: false
            nullable: true
        required:
        - apiVersion
        - kind
        description: The configuration of krm-annotate.
